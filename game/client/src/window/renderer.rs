//! Sends a canvas's triangles to the graphics driver.

use std::ffi::CStr;

use hindsight_art::{Canvas, Vertex};
use macroquad::miniquad::*;

const VERTEX_SHADER: &str = "#version 100
attribute vec2 position;
attribute vec4 color;
uniform vec2 pixels;
varying lowp vec4 shade;
void main() {
    gl_Position = vec4((position / pixels * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    shade = color / 255.0;
}";

const FRAGMENT_SHADER: &str = "#version 100
varying lowp vec4 shade;
void main() {
    gl_FragColor = shade;
}";

const SOFTWARE_RENDERERS: [&str; 4] = ["llvmpipe", "softpipe", "SwiftShader", "GDI Generic"];

pub(super) struct Renderer {
    pipeline: Pipeline,
    /// A pair of buffers for each batch of a frame: refilling one that is still being drawn from
    /// would make the driver wait.
    buffers: Vec<Bindings>,
    is_software: bool,
}

impl Renderer {
    pub(super) fn new() -> Renderer {
        with_driver(|driver| {
            let source = ShaderSource::Glsl { vertex: VERTEX_SHADER, fragment: FRAGMENT_SHADER };
            let uniforms = vec![UniformDesc::new("pixels", UniformType::Float2)];
            let meta = ShaderMeta { uniforms: UniformBlockLayout { uniforms }, images: vec![] };
            let shader = driver.new_shader(source, meta).expect("the shaders are plain GLSL 1.00");
            let attributes = [
                VertexAttribute::new("position", VertexFormat::Float2),
                VertexAttribute::new("color", VertexFormat::Byte4),
            ];
            let behind = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
            let color_blend = Some(BlendState::new(Equation::Add, BlendFactor::One, behind));
            let params = PipelineParams { color_blend, ..Default::default() };
            let pipeline =
                driver.new_pipeline(&[BufferLayout::default()], &attributes, shader, params);
            let renderer = renderer_name();
            let is_software = SOFTWARE_RENDERERS.iter().any(|name| renderer.contains(name));
            Renderer { pipeline, buffers: Vec::new(), is_software }
        })
    }

    pub(super) fn is_software(&self) -> bool {
        self.is_software
    }

    /// Waits until the driver has done all that it was given, a swap of buffers included.
    #[allow(unsafe_code)]
    pub(super) fn finish(&self) {
        // SAFETY: a renderer exists only on the window's thread, while its context is current.
        unsafe { gl::glFinish() }
    }

    pub(super) fn paint(&mut self, canvas: &Canvas) {
        let (width, height) = window::screen_size();
        with_driver(|driver| {
            driver.begin_default_pass(PassAction::Nothing);
            driver.apply_pipeline(&self.pipeline);
            driver.apply_uniforms(UniformsSource::table(&[width, height]));
            for (index, batch) in canvas.batches().enumerate() {
                if index == self.buffers.len() {
                    self.buffers.push(new_buffers(driver));
                }
                let buffers = &self.buffers[index];
                driver
                    .buffer_update(buffers.vertex_buffers[0], BufferSource::slice(batch.vertices));
                driver.buffer_update(buffers.index_buffer, BufferSource::slice(batch.indices));
                driver.apply_bindings(buffers);
                // OpenGL measures the scissor from the bottom of the window.
                let clip = batch.clip;
                let [x, y, w, h] =
                    [clip.x, height - clip.bottom(), clip.w, clip.h].map(|n| n as i32);
                driver.apply_scissor_rect(x, y, w, h);
                driver.draw(0, batch.indices.len() as i32, 1);
            }
            // macroquad clears the next frame with whatever scissor is left.
            driver.apply_scissor_rect(0, 0, i16::MAX.into(), i16::MAX.into());
            driver.end_render_pass();
        });
    }
}

fn new_buffers(driver: &mut dyn RenderingBackend) -> Bindings {
    let vertices = BufferSource::empty::<Vertex>(Canvas::BATCH_VERTICES);
    let indices = BufferSource::empty::<u16>(Canvas::BATCH_INDICES);
    Bindings {
        vertex_buffers: vec![driver.new_buffer(
            BufferType::VertexBuffer,
            BufferUsage::Stream,
            vertices,
        )],
        index_buffer: driver.new_buffer(BufferType::IndexBuffer, BufferUsage::Stream, indices),
        images: vec![],
    }
}

#[allow(unsafe_code)]
fn with_driver<R>(work: impl FnOnce(&mut dyn RenderingBackend) -> R) -> R {
    // SAFETY: the borrow of macroquad's global context ends with this call, and `work` only ever
    // calls the driver, so nothing else can reach the context meanwhile.
    work(unsafe { macroquad::window::get_internal_gl() }.quad_context)
}

#[allow(unsafe_code)]
fn renderer_name() -> String {
    const GL_RENDERER: u32 = 0x1f01;
    // SAFETY: the window's context is current, and the driver returns null or a static C string.
    unsafe {
        let name = gl::glGetString(GL_RENDERER);
        if name.is_null() {
            String::new()
        } else {
            CStr::from_ptr(name.cast()).to_string_lossy().into()
        }
    }
}
